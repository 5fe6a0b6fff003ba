class ChestnutError(Exception):
    """A call that failed. `code` never changes, and `message` names the cause and, where there is one, the fix.

    The codes are invalid_request, invalid_schema, invalid_data, not_found, conflict, limit_exceeded, unauthenticated,
    forbidden, model_unavailable, unavailable and internal. `options` has those that the message names, each with the
    value that it advises, or None.
    """

    def __init__(self, code: str, message: str, options: dict[str, str | None] | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.options = options or {}

    def __str__(self) -> str:
        return self.message
