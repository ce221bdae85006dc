"""SessionTimeline."""
