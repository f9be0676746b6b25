"""The server: HTTP and WebSocket, and the web page."""
