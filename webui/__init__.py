"""The Flask app and the page. Shows state, sends commands, decides nothing."""
