from typing import Any

QUOTE_MINIMAL = 0
QUOTE_ALL = 1
QUOTE_NONNUMERIC = 2
QUOTE_NONE = 3


class Error(Exception):
    pass


_limits = [131072]


def field_size_limit(new_limit: int | None = None) -> int:
    """The reader here takes fields of any size."""
    old = _limits[0]
    if new_limit is not None:
        _limits[0] = new_limit
    return old


class reader:
    def __init__(self, csvfile: Any, /, *, delimiter: str = ",", quotechar: str | None = '"', skipinitialspace: bool = False,
                 quoting: int = QUOTE_MINIMAL, lineterminator: str = "\r\n") -> None:
        self.line_num = 0
        self._lines, self._delimiter, self._skip = iter(csvfile), delimiter, " " if skipinitialspace else ""
        self._quote = None if quoting == QUOTE_NONE else quotechar
        self._numeric = quoting == QUOTE_NONNUMERIC

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> list[Any]:
        line = next(self._lines)
        self.line_num += 1
        if isinstance(line, bytes):
            raise Error("iterator should return strings, not bytes (the file should be opened in text mode)")
        if not line.strip("\r\n"):
            return []
        if not (self._quote and self._quote in line or self._numeric or self._skip and (line[0] == " " or self._delimiter + " " in line)):
            return line.rstrip("\r\n").split(self._delimiter)
        row, more = [], True
        while more:
            line, quoted = line.lstrip(self._skip), None
            if self._quote and line.startswith(self._quote):
                quoted, line = self._quoted(line[1:], self._quote)
            text, more, line = line.partition(self._delimiter)
            text = (quoted or "") + text.rstrip("\r\n")
            row.append(float(text) if self._numeric and quoted is None and text else text)
        return row

    def _quoted(self, line: str, quote: str) -> tuple[str, str]:
        """Returns the text up to the closing quote, which may be lines away, and the rest of that line."""
        text = ""
        while True:
            part, found, line = line.partition(quote)
            text += part
            if line.startswith(quote):
                text, line = text + quote, line[1:]
            elif found or not (line := next(self._lines, "")):
                return text, line
            else:
                self.line_num += 1


class DictReader:
    def __init__(self, f: Any, fieldnames: Any = None, restkey: Any = None, restval: Any = None, **options: Any) -> None:
        self.reader = reader(f, **options)
        self.fieldnames = next(self.reader, None) if fieldnames is None else fieldnames
        self.restkey, self.restval = restkey, restval

    @property
    def line_num(self) -> int:
        return self.reader.line_num

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> dict[Any, Any]:
        row, names = next(filter(None, self.reader)), list(self.fieldnames or ())
        record = dict(zip(names, row + [self.restval] * (len(names) - len(row))))
        if len(row) > len(names):
            record[self.restkey] = row[len(names):]
        return record


class writer:
    def __init__(self, csvfile: Any, /, *, delimiter: str = ",", quotechar: str = '"', quoting: int = QUOTE_MINIMAL,
                 lineterminator: str = "\r\n") -> None:
        self._file, self._delimiter, self._quote, self._quoting, self._end = csvfile, delimiter, quotechar, quoting, lineterminator

    def _cell(self, value: Any) -> str:
        text, quote = "" if value is None else str(value), self._quote
        special = any(c in text for c in (self._delimiter, quote, "\r", "\n"))
        if special and self._quoting == QUOTE_NONE:
            raise Error("need to escape, but no escapechar set")
        if special or self._quoting == QUOTE_ALL or self._quoting == QUOTE_NONNUMERIC and not isinstance(value, (int, float)):
            return quote + text.replace(quote, 2 * quote) + quote
        return text

    def writerow(self, row: Any) -> Any:
        cells = [self._cell(value) for value in row]
        return self._file.write((2 * self._quote if cells == [""] else self._delimiter.join(cells)) + self._end)

    def writerows(self, rows: Any) -> None:
        for row in rows:
            self.writerow(row)


class DictWriter(writer):
    def __init__(self, f: Any, fieldnames: Any, restval: Any = "", extrasaction: str = "raise", **options: Any) -> None:
        super().__init__(f, **options)
        self.fieldnames, self.restval, self.extrasaction = fieldnames, restval, extrasaction

    def writeheader(self) -> Any:
        return super().writerow(self.fieldnames)

    def writerow(self, row: Any) -> Any:
        extra = [repr(key) for key in row if key not in self.fieldnames]
        if extra and self.extrasaction == "raise":
            raise ValueError("dict contains fields not in fieldnames: " + ", ".join(extra))
        return super().writerow([row.get(name, self.restval) for name in self.fieldnames])
