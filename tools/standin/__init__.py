"""Made-up mock servers for the outside services, on loopback, for tests and for building the sample."""
