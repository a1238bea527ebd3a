"""One script per page. Each only wires controls, models, charts and lessons together."""
