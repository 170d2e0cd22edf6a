"""A scene value in, JPEG bytes out."""
