"""What every topic is built from: settings, inputs, results, steps, numbers as text and links."""
