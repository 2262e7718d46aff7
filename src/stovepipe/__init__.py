"""Post-merge validation. Programs talk to a server through `stovepipe.client`."""
