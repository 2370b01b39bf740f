"""What a call can raise."""


class StarpostError(Exception):
    """The base of the client's errors."""


class Unreachable(StarpostError):
    """No usable answer came. A write may or may not have been carried out."""


class ApiError(StarpostError):
    """The server refused, or failed. `code` is stable, for programs; `detail` is for people."""

    def __init__(self, status: int, code: str, detail: str, retry_after: int = 0) -> None:
        super().__init__(status, code, detail, retry_after)
        self.status = status
        self.code = code
        self.detail = detail
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.detail
