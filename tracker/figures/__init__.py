"""Pure functions from a trace to a picture. Nothing here knows of Streamlit."""
