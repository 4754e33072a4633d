"""What can go wrong in masking. No message holds document text or an original value."""


class MaskError(Exception):
    """A text could not be masked or restored."""


class SettingsError(MaskError):
    """An option, list or key is wrong; found before any work starts."""


class MappingError(MaskError):
    """A mapping cannot be read, or several mappings disagree."""


class LeakError(MaskError):
    """A value that should be hidden is still in the output."""


class AuditError(MaskError):
    """The requested audit could not run to its end."""
