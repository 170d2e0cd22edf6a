"""Photos and documents, and the ids by which they can be sent again."""

import mimetypes
import warnings
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from secrets import token_hex

from PIL import Image

from emulator.params import Params, Upload
from emulator.wire import BadRequest, Json, present

MAX_PHOTO_BYTES = 10 * 1024 * 1024
MAX_UPLOAD_BYTES = 50 * 1024 * 1024
MAX_DOWNLOAD_BYTES = 20 * 1024 * 1024
MAX_PHOTO_SIDES = 10_000
MAX_PHOTO_RATIO = 20


@dataclass(frozen=True, eq=False)
class File:
    """One upload. Uploading the same bytes again makes a different file, as on Telegram."""

    kind: str
    name: str
    data: bytes = field(repr=False)
    width: int | None = None
    height: int | None = None
    id: str = field(default_factory=lambda: token_hex(16))

    @property
    def path(self) -> str:
        return f"{self.kind}s/{self.id}"

    def identity(self) -> Json:
        return {"file_id": self.id, "file_unique_id": self.id[:16], "file_size": len(self.data)}

    def message_fields(self) -> Json:
        if self.kind == "photo":
            return {"photo": [self.identity() | {"width": self.width, "height": self.height}]}
        details = present(file_name=self.name, mime_type=mimetypes.guess_type(self.name)[0])
        return {"document": self.identity() | details}


@dataclass(frozen=True)
class SelfHosted:
    """A server of one's own, which saves files to its disk and serves none over HTTP."""

    folder: Path
    """The bot's folder on that server."""
    local: bool
    """With `--local`, a file's path is given in full."""

    def save(self, file: File) -> str:
        path = self.folder / file.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.data)
        return str(path) if self.local else file.path


class Files:
    def __init__(self, most: int | None) -> None:
        self._files: dict[str, File] = {}
        self._most = most
        self.lasting: dict[str, File] = {}
        """The photos that people have sent, which are never dropped to make room."""

    def get(self, file_id: str) -> File | None:
        return self._files.get(file_id) or self.lasting.get(file_id)

    def add(self, file: File) -> File:
        self._files[file.id] = file
        if self._most is not None and len(self._files) > self._most:
            del self._files[next(iter(self._files))]
        return file

    def add_photo(self, data: bytes) -> File:
        file = _accept(Upload("photo.jpg", data), "photo")
        return self.lasting.setdefault(file.id, file)

    def clear(self) -> None:
        self.lasting.clear()
        self._files.clear()

    def read(self, params: Params, name: str, kind: str, *, can_upload: bool = True) -> File:
        """The file that the field `name` uploads or refers to."""
        reference = params.text(name)
        upload = params.uploads.get(reference.removeprefix("attach://") or name)
        if upload is not None:
            if not can_upload:
                raise BadRequest("invalid message content specified")
            return self.add(_accept(upload, kind))
        if not reference or reference.startswith("attach://"):
            raise BadRequest(f"there is no {kind} in the request")
        if reference.startswith(("http://", "https://")):
            raise BadRequest("failed to get HTTP URL content")
        if (file := self.get(reference)) is None:
            raise BadRequest("wrong file identifier/HTTP URL specified")
        if file.kind != kind:
            raise BadRequest(f"can't use file of type {file.kind.title()} as {kind.title()}")
        return file


def _accept(upload: Upload, kind: str) -> File:
    if not upload.data:
        raise BadRequest("file must be non-empty")
    if kind != "photo":
        return File(kind, upload.name, upload.data)
    if len(upload.data) > MAX_PHOTO_BYTES:
        raise BadRequest(f"file of size {len(upload.data)} bytes is too big for a photo")
    try:
        # Only the header is read, so Pillow's warning about huge pictures does not apply.
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(upload.data)) as image:
            width, height = image.size
    except Image.DecompressionBombError:
        raise BadRequest("PHOTO_INVALID_DIMENSIONS") from None
    except (OSError, ValueError):
        raise BadRequest("IMAGE_PROCESS_FAILED") from None
    short, long = sorted((width, height))
    if short + long > MAX_PHOTO_SIDES or long > short * MAX_PHOTO_RATIO:
        raise BadRequest("PHOTO_INVALID_DIMENSIONS")
    return File(kind, upload.name, upload.data, width, height)
