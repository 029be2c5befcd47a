"""A tree and its solver in a browser: the page, the site and the JavaScript module."""
