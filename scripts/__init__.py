"""Makes the weights of `okey_rules.analysis`, and measures its estimates."""
