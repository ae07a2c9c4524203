"""The one OpenID Connect provider that the environment may name."""
