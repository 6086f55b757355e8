"""The bridge to Streamlit. All that leans on its DOM is here."""
