"""The one kind of error that reaches clients."""

from http import HTTPStatus


class ApiError(Exception):
    """`code` is stable, for programs; `detail` is for people. Both are safe to show the caller."""

    def __init__(self, status: int, code: str, detail: str, retry_after: int | None = None) -> None:
        super().__init__(status, code, detail, retry_after)
        self.status = status
        self.code = code
        self.detail = detail
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.detail


def unauthorised(code: str, detail: str) -> ApiError:
    return ApiError(HTTPStatus.UNAUTHORIZED, code, detail)


def token_required() -> ApiError:
    return unauthorised("token_required", "Send a token in `Authorization: Bearer <token>`.")


def forbidden(code: str, detail: str) -> ApiError:
    return ApiError(HTTPStatus.FORBIDDEN, code, detail)


def not_found(code: str, detail: str) -> ApiError:
    return ApiError(HTTPStatus.NOT_FOUND, code, detail)


def conflict(code: str, detail: str) -> ApiError:
    return ApiError(HTTPStatus.CONFLICT, code, detail)


def invalid(code: str, detail: str) -> ApiError:
    return ApiError(HTTPStatus.UNPROCESSABLE_ENTITY, code, detail)


def unavailable(detail: str) -> ApiError:
    return ApiError(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", detail, retry_after=2)


def internal() -> ApiError:
    detail = "Something went wrong on the server. It has been logged."
    return ApiError(HTTPStatus.INTERNAL_SERVER_ERROR, "internal_error", detail)
