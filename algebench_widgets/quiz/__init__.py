"""Questions whose keys the CAS decides."""
