"""Second factors: passkeys, an authenticator app and recovery codes, on top of allauth."""
