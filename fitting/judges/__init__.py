"""Fits the judges of the camera's tracker."""
