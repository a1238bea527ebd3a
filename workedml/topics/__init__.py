"""One folder for each topic, with the same file names in all. docs/architecture.md says what each holds."""
