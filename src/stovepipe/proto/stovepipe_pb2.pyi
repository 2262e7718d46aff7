from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PingRequest(_message.Message):
    __slots__ = ("message",)
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    message: str
    def __init__(self, message: _Optional[str] = ...) -> None: ...

class PingResponse(_message.Message):
    __slots__ = ("message", "service_name", "timestamp", "hostname")
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    SERVICE_NAME_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    HOSTNAME_FIELD_NUMBER: _ClassVar[int]
    message: str
    service_name: str
    timestamp: int
    hostname: str
    def __init__(self, message: _Optional[str] = ..., service_name: _Optional[str] = ..., timestamp: _Optional[int] = ..., hostname: _Optional[str] = ...) -> None: ...

class IngestRequest(_message.Message):
    __slots__ = ("queue", "enablement", "force_full")
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    ENABLEMENT_FIELD_NUMBER: _ClassVar[int]
    FORCE_FULL_FIELD_NUMBER: _ClassVar[int]
    queue: str
    enablement: int
    force_full: bool
    def __init__(self, queue: _Optional[str] = ..., enablement: _Optional[int] = ..., force_full: _Optional[bool] = ...) -> None: ...

class IngestResponse(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    def __init__(self, id: _Optional[str] = ...) -> None: ...

class ListRequest(_message.Message):
    __slots__ = ("queue", "accepted_at_or_after_ms", "accepted_before_ms", "page_size", "page_token")
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_AT_OR_AFTER_MS_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_BEFORE_MS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    queue: str
    accepted_at_or_after_ms: int
    accepted_before_ms: int
    page_size: int
    page_token: str
    def __init__(self, queue: _Optional[str] = ..., accepted_at_or_after_ms: _Optional[int] = ..., accepted_before_ms: _Optional[int] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListResponse(_message.Message):
    __slots__ = ("requests", "next_page_token")
    REQUESTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    requests: _containers.RepeatedCompositeFieldContainer[RequestSummary]
    next_page_token: str
    def __init__(self, requests: _Optional[_Iterable[_Union[RequestSummary, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class RequestSummary(_message.Message):
    __slots__ = ("request_id", "queue", "change_uri", "base_uri", "request_state", "state_updated_at_ms", "accepted_at_ms", "outcome_reason")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    CHANGE_URI_FIELD_NUMBER: _ClassVar[int]
    BASE_URI_FIELD_NUMBER: _ClassVar[int]
    REQUEST_STATE_FIELD_NUMBER: _ClassVar[int]
    STATE_UPDATED_AT_MS_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_AT_MS_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_REASON_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    queue: str
    change_uri: str
    base_uri: str
    request_state: str
    state_updated_at_ms: int
    accepted_at_ms: int
    outcome_reason: str
    def __init__(self, request_id: _Optional[str] = ..., queue: _Optional[str] = ..., change_uri: _Optional[str] = ..., base_uri: _Optional[str] = ..., request_state: _Optional[str] = ..., state_updated_at_ms: _Optional[int] = ..., accepted_at_ms: _Optional[int] = ..., outcome_reason: _Optional[str] = ...) -> None: ...

class GetRequestHistoryByIDRequest(_message.Message):
    __slots__ = ("queue", "request_id")
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    queue: str
    request_id: str
    def __init__(self, queue: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetRequestHistoryByIDResponse(_message.Message):
    __slots__ = ("events",)
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[HistoryEvent]
    def __init__(self, events: _Optional[_Iterable[_Union[HistoryEvent, _Mapping]]] = ...) -> None: ...

class GetRequestHistoryByURIRequest(_message.Message):
    __slots__ = ("queue", "uri")
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    URI_FIELD_NUMBER: _ClassVar[int]
    queue: str
    uri: str
    def __init__(self, queue: _Optional[str] = ..., uri: _Optional[str] = ...) -> None: ...

class GetRequestHistoryByURIResponse(_message.Message):
    __slots__ = ("histories",)
    HISTORIES_FIELD_NUMBER: _ClassVar[int]
    histories: _containers.RepeatedCompositeFieldContainer[RequestHistory]
    def __init__(self, histories: _Optional[_Iterable[_Union[RequestHistory, _Mapping]]] = ...) -> None: ...

class RequestHistory(_message.Message):
    __slots__ = ("request_id", "events")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    events: _containers.RepeatedCompositeFieldContainer[HistoryEvent]
    def __init__(self, request_id: _Optional[str] = ..., events: _Optional[_Iterable[_Union[HistoryEvent, _Mapping]]] = ...) -> None: ...

class HistoryEvent(_message.Message):
    __slots__ = ("event_id", "timestamp_ms", "request_state", "event", "outcome_reason", "uber_outcome_reason")
    EVENT_ID_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_MS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_STATE_FIELD_NUMBER: _ClassVar[int]
    EVENT_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_REASON_FIELD_NUMBER: _ClassVar[int]
    UBER_OUTCOME_REASON_FIELD_NUMBER: _ClassVar[int]
    event_id: str
    timestamp_ms: int
    request_state: str
    event: str
    outcome_reason: str
    uber_outcome_reason: str
    def __init__(self, event_id: _Optional[str] = ..., timestamp_ms: _Optional[int] = ..., request_state: _Optional[str] = ..., event: _Optional[str] = ..., outcome_reason: _Optional[str] = ..., uber_outcome_reason: _Optional[str] = ...) -> None: ...

class GetProjectStatusByURIRequest(_message.Message):
    __slots__ = ("queue", "change_uri", "projects", "page_size", "page_token")
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    CHANGE_URI_FIELD_NUMBER: _ClassVar[int]
    PROJECTS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    queue: str
    change_uri: str
    projects: _containers.RepeatedScalarFieldContainer[str]
    page_size: int
    page_token: str
    def __init__(self, queue: _Optional[str] = ..., change_uri: _Optional[str] = ..., projects: _Optional[_Iterable[str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetProjectStatusByURIResponse(_message.Message):
    __slots__ = ("request_id", "queue", "change_uri", "base_uri", "request_state", "repository_breakage_degree", "project_results_complete", "projects", "next_page_token", "updated_at_ms")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    CHANGE_URI_FIELD_NUMBER: _ClassVar[int]
    BASE_URI_FIELD_NUMBER: _ClassVar[int]
    REQUEST_STATE_FIELD_NUMBER: _ClassVar[int]
    REPOSITORY_BREAKAGE_DEGREE_FIELD_NUMBER: _ClassVar[int]
    PROJECT_RESULTS_COMPLETE_FIELD_NUMBER: _ClassVar[int]
    PROJECTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    UPDATED_AT_MS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    queue: str
    change_uri: str
    base_uri: str
    request_state: str
    repository_breakage_degree: float
    project_results_complete: bool
    projects: _containers.RepeatedCompositeFieldContainer[ProjectValidation]
    next_page_token: str
    updated_at_ms: int
    def __init__(self, request_id: _Optional[str] = ..., queue: _Optional[str] = ..., change_uri: _Optional[str] = ..., base_uri: _Optional[str] = ..., request_state: _Optional[str] = ..., repository_breakage_degree: _Optional[float] = ..., project_results_complete: _Optional[bool] = ..., projects: _Optional[_Iterable[_Union[ProjectValidation, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., updated_at_ms: _Optional[int] = ...) -> None: ...

class ProjectValidation(_message.Message):
    __slots__ = ("project", "breakage_degree")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    BREAKAGE_DEGREE_FIELD_NUMBER: _ClassVar[int]
    project: str
    breakage_degree: float
    def __init__(self, project: _Optional[str] = ..., breakage_degree: _Optional[float] = ...) -> None: ...

class GetProjectStatusByIDRequest(_message.Message):
    __slots__ = ("queue", "request_id", "projects", "page_size", "page_token")
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    PROJECTS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    queue: str
    request_id: str
    projects: _containers.RepeatedScalarFieldContainer[str]
    page_size: int
    page_token: str
    def __init__(self, queue: _Optional[str] = ..., request_id: _Optional[str] = ..., projects: _Optional[_Iterable[str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class NearestGreenCommitThatIncludesRequest(_message.Message):
    __slots__ = ("queue", "desired_commit_uri", "project")
    QUEUE_FIELD_NUMBER: _ClassVar[int]
    DESIRED_COMMIT_URI_FIELD_NUMBER: _ClassVar[int]
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    queue: str
    desired_commit_uri: str
    project: str
    def __init__(self, queue: _Optional[str] = ..., desired_commit_uri: _Optional[str] = ..., project: _Optional[str] = ...) -> None: ...

class NearestGreenCommitThatIncludesResponse(_message.Message):
    __slots__ = ("closest_containing_commit_uri", "request_id")
    CLOSEST_CONTAINING_COMMIT_URI_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    closest_containing_commit_uri: str
    request_id: str
    def __init__(self, closest_containing_commit_uri: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...
