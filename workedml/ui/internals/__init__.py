"""All that leans on Streamlit's markup or private parts. Check it before raising Streamlit's version."""
