package writ.handling_test

import data.writ.fixture_test as fixture

test_memory_is_read_within_a_namespace if _memory_codes("memory.read", "notes/2026/ticket-1.md", []) == []

test_memory_elsewhere_is_denied[id] if {
	some id in ["hr/a", "notes2/a", "Notes/a", "notes", "/notes/a", "notes/../hr/a", `notes/a\..\..`, "notes/%2e%2e/a"]
	_memory_codes("memory.read", id, []) == ["data.memory_namespace"]
}

test_a_memory_tool_without_namespaces_reaches_none if {
	_memory_codes("memory.delete", "notes/a", []) == ["data.memory_namespace"]
}

test_a_write_must_be_classified if {
	_memory_codes("memory.write", "notes/a", ["classification:internal"]) == []
	_memory_codes("memory.write", "notes/a", ["source:crm"]) == ["data.memory_unlabelled"]
}

_memory_codes(tool, id, labels) := fixture.codes(
	fixture.agent({"tools": {
		"memory.read": {"namespaces": ["notes"]},
		"memory.write": {"namespaces": ["notes"]},
		"memory.delete": {},
	}}),
	{"action": {"name": tool}, "resource": {"id": id, "properties": {"labels": labels}}},
)
