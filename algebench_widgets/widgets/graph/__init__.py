"""GraphEvidence."""
