"""Mock the outside services on loopback, for tests and for building the sample. All data is made up."""
