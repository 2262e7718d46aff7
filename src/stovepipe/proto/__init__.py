"""The wire contracts, and the code that `make proto` generates from them."""

GRPC_ONLY_FIELD = "uberOutcomeReason"
"""This repeats `outcomeReason` under the number that Uber's clients read, so JSON has no use for it."""
