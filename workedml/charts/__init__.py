"""Altair specs by kind of picture. Each function returns a Figure, and none calls Streamlit."""
