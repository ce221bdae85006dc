"""From a report to a checked lesson."""
