"""Provide the baselines that users would otherwise run. None imports SatireScout."""
