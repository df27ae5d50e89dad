"""init, uninstall, doctor, the demo, and earlier tools' data."""
