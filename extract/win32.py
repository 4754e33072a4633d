"""The Windows calls that Python's own library lacks. Only `system.py` imports this."""

import ctypes
import msvcrt
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_int64, c_size_t, c_ubyte, c_void_p, sizeof
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPCWSTR, LPWSTR
from functools import cache
from typing import Any

assert sys.platform == "win32"  # mypy then skips the rest on other systems

CREATE_SUSPENDED = 0x4
_KILL_ON_JOB_CLOSE, _DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
_JOB_EXTENDED_LIMITS = 9
_PROCESS_SET_QUOTA, _PROCESS_TERMINATE = 0x100, 0x1
_GENERIC_WRITE, _READ_ATTRIBUTES = 0x40000000, 0x80
_SHARE_ALL = 0x7
_CREATE_NEW, _OPEN_EXISTING = 1, 3
_BACKUP_SEMANTICS = 0x2000000  # lets a folder be opened too
_INVALID_HANDLE = HANDLE(-1).value
_FILE_BASIC_INFO = 0
_TOKEN_QUERY, _TOKEN_USER = 0x8, 1
_FILE_OBJECT, _ACCESS_LIST, _SDDL_REVISION = 1, 0x4, 1
_OWNER_RIGHTS = "S-1-3-4"
# The owner, the system and administrators. The last two can read any file anyway, as root can.
_TRUSTED = {_OWNER_RIGHTS, "OW", "SY", "BA", "LA"}
_ALLOWED_ACCOUNT = re.compile(r"\(A;[^)]*;([^;)]+)\)")


class _SecurityAttributes(ctypes.Structure):
    _fields_ = (("size", DWORD), ("descriptor", c_void_p), ("is_inherited", BOOL))


class _FileTimes(ctypes.Structure):
    _fields_ = (("created_read_written", c_int64 * 3), ("changed", c_int64), ("attributes", DWORD))


class _JobLimits(ctypes.Structure):
    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", DWORD),
        ("working_set", c_size_t * 2),
        ("processes", DWORD),
        ("affinity", c_size_t),
        ("priorities", DWORD * 2),
        ("input_output", c_int64 * 6),
        ("memory", c_size_t * 4),
    )


def _function(library: str, name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.WINFUNCTYPE(result, *arguments, use_last_error=True)((name, ctypes.WinDLL(library)))


close_handle = _function("kernel32", "CloseHandle", BOOL, HANDLE)
_free = _function("kernel32", "LocalFree", c_void_p, c_void_p)
_create_file = _function(
    "kernel32", "CreateFileW", HANDLE, LPCWSTR, DWORD, DWORD, c_void_p, DWORD, DWORD, HANDLE
)
_file_information = _function(
    "kernel32", "GetFileInformationByHandleEx", BOOL, HANDLE, DWORD, c_void_p, DWORD
)
_create_job = _function("kernel32", "CreateJobObjectW", HANDLE, c_void_p, LPCWSTR)
_set_job = _function("kernel32", "SetInformationJobObject", BOOL, HANDLE, DWORD, c_void_p, DWORD)
_add_to_job = _function("kernel32", "AssignProcessToJobObject", BOOL, HANDLE, HANDLE)
_open_process = _function("kernel32", "OpenProcess", HANDLE, DWORD, BOOL, DWORD)
_this_process = _function("kernel32", "GetCurrentProcess", HANDLE)
_process_block = _function("ntdll", "RtlGetCurrentPeb", POINTER(c_ubyte))
_open_token = _function("advapi32", "OpenProcessToken", BOOL, HANDLE, DWORD, c_void_p)
_token_information = _function(
    "advapi32", "GetTokenInformation", BOOL, HANDLE, DWORD, c_void_p, DWORD, c_void_p
)
_account_as_text = _function("advapi32", "ConvertSidToStringSidW", BOOL, c_void_p, c_void_p)
_descriptor_from_text = _function(
    "advapi32", "ConvertStringSecurityDescriptorToSecurityDescriptorW", BOOL, LPCWSTR, DWORD, *[c_void_p] * 2
)
_descriptor_as_text = _function(
    "advapi32",
    "ConvertSecurityDescriptorToStringSecurityDescriptorW",
    BOOL,
    c_void_p,
    DWORD,
    DWORD,
    *[c_void_p] * 2,
)
_descriptor_of = _function("advapi32", "GetNamedSecurityInfoW", DWORD, LPCWSTR, DWORD, DWORD, *[c_void_p] * 5)


def _checked(result: int | None) -> int:
    if not result or result == _INVALID_HANDLE:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


@contextmanager
def _closing(handle: int | None) -> Iterator[int]:
    handle = _checked(handle)
    try:
        yield handle
    finally:
        close_handle(handle)


@contextmanager
def _freed(pointer: Any) -> Iterator[Any]:
    """A pointer for Windows to fill with memory that we must free."""
    try:
        yield pointer
    finally:
        _free(pointer)


def put_in_job(process_id: int) -> int:
    """Gives a handle. When it closes, as at our death, the process and all that it started are killed."""
    job = _checked(_create_job(None, None))
    # Without the second flag a crash shows a dialog, and waits.
    limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
    try:
        _checked(_set_job(job, _JOB_EXTENDED_LIMITS, byref(limits), sizeof(limits)))
        with _closing(_open_process(_PROCESS_SET_QUOTA | _PROCESS_TERMINATE, False, process_id)) as process:
            _checked(_add_to_job(job, process))
    except OSError:
        close_handle(job)
        raise
    return job


def allow_long_paths() -> None:
    """Sets this process's IsLongPathAwareProcess bit, as every program written in Go does.

    The documented way is a registry setting for the whole machine, which needs an administrator.
    """
    _process_block()[3] |= 0x80


def change_time(path: str) -> int:
    opened = _create_file(path, _READ_ATTRIBUTES, _SHARE_ALL, None, _OPEN_EXISTING, _BACKUP_SEMANTICS, None)
    times = _FileTimes()
    with _closing(opened) as file:
        _checked(_file_information(file, _FILE_BASIC_INFO, byref(times), sizeof(times)))
    return int(times.changed)


@cache
def _our_account() -> str:
    token, user = HANDLE(), (c_void_p * 64)()  # it starts with a pointer to the account's id
    _checked(_open_token(_this_process(), _TOKEN_QUERY, byref(token)))
    with _closing(token.value), _freed(LPWSTR()) as text:
        _checked(_token_information(token, _TOKEN_USER, user, sizeof(user), byref(DWORD())))
        _checked(_account_as_text(user[0], byref(text)))
        return str(text.value)


def create_private(path: str) -> int:
    """Gives the descriptor of a new file that inherits no rights from its folder."""
    # On a share the owner may be another account of ours, which the server knows us by.
    access_list = f"D:P(A;;FA;;;{_our_account()})(A;;FA;;;{_OWNER_RIGHTS})"
    with _freed(c_void_p()) as descriptor:
        _checked(_descriptor_from_text(access_list, _SDDL_REVISION, byref(descriptor), None))
        security = _SecurityAttributes(sizeof(_SecurityAttributes), descriptor, False)
        file = _checked(_create_file(path, _GENERIC_WRITE, _SHARE_ALL, byref(security), _CREATE_NEW, 0, None))
    return msvcrt.open_osfhandle(file, os.O_WRONLY | os.O_NOINHERIT)


def is_readable_by_others(path: str) -> bool:
    """True also where the disk keeps no access lists, as on a FAT memory stick."""
    with _freed(c_void_p()) as descriptor, _freed(LPWSTR()) as text:
        if _descriptor_of(path, _FILE_OBJECT, _ACCESS_LIST, None, None, None, None, byref(descriptor)):
            return True
        _checked(_descriptor_as_text(descriptor, _SDDL_REVISION, _ACCESS_LIST, byref(text), None))
        allowed = set(_ALLOWED_ACCOUNT.findall(text.value or ""))
    return not allowed or not allowed <= {*_TRUSTED, _our_account()}
