"""The network API: gRPC, and the same calls as JSON. No layer below it uses protobuf types."""
