"""One visitor's dialogs, edits, model and selection, and the commands on them. No Streamlit."""
