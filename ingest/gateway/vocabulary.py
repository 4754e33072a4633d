"""The words of the providers' protocols. The dialects share most of them, so one list serves all."""

# These hold text. An object in their place is a user's data.
TEXTS = frozenset(
    """instructions refusal title context description data reasoning_content cited_text document_title
    definition stop stop_sequences prompt_cache_key""".split()
)
# These hold text, or blocks that each name their `type`. An object with no type is a user's data.
BLOCKS = frozenset("system content output source summary annotations caller cache_control".split())
# These hold text, or objects with more of the protocol's fields.
OBJECTS = frozenset(
    """messages text thinking reasoning reasoning_details thinking_blocks citations tools functions function
    custom tool_calls function_call tool_choice response_format json_schema format output_config output_format
    stream_options grammar extra_content google provider_specific_fields""".split()
)
# A `name` under these keys is a tool's or a schema's. Elsewhere it may be a person's.
TOOL_NAME_HOLDERS = frozenset(
    "tools functions function custom function_call tool_choice json_schema format output_format".split()
)
# What a model passes to a tool.
ARGUMENTS = frozenset("arguments input action operation".split())
SCHEMAS = frozenset("parameters input_schema output_schema schema".split())
# Inside a schema, these hold a user's data again.
SCHEMA_DATA = frozenset("default const enum example examples".split())
# An identifier under these keys must arrive as it is. It is not masked, but the leak gate reads it.
IDENTIFIERS = frozenset(
    """model role type id name namespace status phase call_id tool_call_id tool_use_id tool_name format
    media_type syntax effort reasoning_effort service_tier include ttl encoding_format
    required $schema $ref""".split()
)
# The gate skips these, or a client called Function Ltd could never be asked about.
KEYWORDS = frozenset(
    """user assistant developer tool message input_text output_text summary_text reasoning_text tool_use
    tool_result function_call_output document ephemeral 5m 1h auto none any completed object array string
    number integer boolean null properties items""".split()
).union(TEXTS, BLOCKS, OBJECTS, ARGUMENTS, SCHEMAS, SCHEMA_DATA, IDENTIFIERS)
BINARY_TYPES = frozenset(
    """image image_url input_image computer_screenshot audio audio_url input_audio video video_url input_video
    file input_file container_upload base64 url""".split()
)
BINARY_FIELDS = ("image_url", "input_audio", "inline_data", "audio", "images", "files", "attachments")
# The types of blocks that hold a model's thinking, which its provider may sign.
THOUGHTS = frozenset(
    "thinking reasoning reasoning_text summary_text reasoning.text reasoning.summary".split()
)
