"""Made-up stand-ins for the outside services, on loopback, for tests and for building the sample."""
