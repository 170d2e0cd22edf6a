"""The organiser's screens: adding, editing and importing events."""
