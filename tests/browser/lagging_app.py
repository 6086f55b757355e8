"""`cnet-demo` on a server so busy that a run starts before the last one's drawing has been sent."""

from streamlit.runtime import runtime

from demo.cli import main

if __name__ == "__main__":
    runtime.MESSAGE_FLUSH_INTERVAL_SECS = 0.5
    main()
