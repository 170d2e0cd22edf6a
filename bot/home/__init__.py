"""The way in: welcome, menu, help, language, and whatever no other feature understood."""
