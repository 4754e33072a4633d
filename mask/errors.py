"""What can go wrong in masking. No message holds document text or an original value."""


class MaskError(Exception):
    """A text could not be masked or restored.

    Each front door words it from its code and values. The template is the wording for a Python caller.
    """

    def __init__(self, template: str = "", /, *, code: str = "", **values: object) -> None:
        super().__init__(template.format(**values) if code else template)
        self.code, self.template, self.values = code, template, values


class SettingsError(MaskError):
    """An option, list or key is wrong; found before any work starts."""


class MappingError(MaskError):
    """A mapping cannot be read, or several mappings disagree."""


class LeakError(MaskError):
    """A value that should be hidden is still in the output."""


class AuditError(MaskError):
    """The requested audit could not run to its end."""
