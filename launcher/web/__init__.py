"""The browser front end: what runs inside the page, and the packing of that page."""
