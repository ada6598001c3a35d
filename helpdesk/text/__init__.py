"""From text to features: words, sentences, roles and vectors."""
