"""The Compare page: two trackers, or the original and the edit, on one dialog."""
