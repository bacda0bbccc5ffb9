"""Views parse a request, call one service and render. `lookup` decides who may see what."""
