class ChestnutError(Exception):
    """A call that failed. `code` never changes, and `message` names the cause and, where there is one, the fix.

    The codes are invalid_request, invalid_schema, invalid_data, not_found, conflict, limit_exceeded, unauthenticated,
    forbidden, model_unavailable, unavailable and internal.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
