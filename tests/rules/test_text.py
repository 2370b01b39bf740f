import itertools

import pytest

from starpost.rules import Refusal, decode_text
from starpost.rules.orders.words import count_lines, split_lines

TEXT = "N 1 Земля\r\nP 1 CAP\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("named", ["utf-8", "koi8-r"])
def test_a_byte_order_mark_decides_the_encoding(encoding, named):
    assert decode_text(("\ufeff" + TEXT).encode(encoding), named) == TEXT


def test_without_a_mark_a_file_is_utf8_or_in_the_named_encoding():
    assert decode_text(TEXT.encode()) == TEXT
    assert decode_text(TEXT.encode("cp866"), "cp866") == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("P 1 CAP\r\nN 1 Земля".encode("cp1251"), "line 2: this is not UTF-8 text"),
        ("a\nb\nc".encode("utf-16")[:-1], "line 3: this is not UTF-16-LE text"),
        ("P 1 CAP".encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        ("P 1 CAP".encode("utf-32"), "zero bytes"),
    ],
)
def test_bytes_that_are_not_text_are_refused_with_their_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        decode_text(data)


@pytest.mark.parametrize("name", ["klingon", "zlib", "a\0b"])
def test_only_encodings_of_text_can_be_named(name):
    with pytest.raises(Refusal, match="unknown encoding"):
        decode_text(b"P 1 CAP", name)


def test_kept_bytes_can_be_written_out_again():
    data = TEXT.encode("koi8-r")

    assert decode_text(data, keep_bytes=True).encode(errors="surrogateescape") == data


def test_lines_are_counted_as_they_are_split():
    for length in range(6):
        for text in map("".join, itertools.product("a\r\n\ufeff", repeat=length)):
            assert count_lines(text) == len(split_lines(text)), repr(text)
