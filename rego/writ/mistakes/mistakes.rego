# METADATA
# description: |
#   Proofreads all of data.yaml. A test runs this at publication; no check does, since its cost
#   grows with the file.
package writ.mistakes

import data.writ.config
import data.writ.text

# METADATA
# description: One line for each mistake, starting with its place.
found contains sprintf("data.yaml: %s %s", [concat(".", array.concat(["config"], path)), problem]) if {
	some [path, problem] in _problems
}

_root_types := {
	"classifications": "object",
	"default_classification": "string",
	"destination_arguments": "array",
	"agents": "object",
}

_type_names := {
	"array": "a list, such as [a, b]",
	"boolean": "true or false, without quotes",
	"object": "a mapping, such as {key: value}",
	"string": "a text",
}

# The entries of the lists with these keys: a pattern, and how to put it to a reader.
_list_entries := {
	"destinations": [`^(\*\.)?([A-Za-z0-9-]+\.)*[A-Za-z0-9-]+$`, "a domain, such as example.com or '*.example.com'"],
	"namespaces": [`^[\w-][\w.-]*$`, "a name without slashes or spaces"],
	"personal_data": [`^(email|card_number|iban)$`, "email, card_number or iban"],
}

# Every mapping with a fixed set of keys.
_entries contains {"path": [], "value": data.config, "types": _root_types, "required": object.keys(_root_types)}

_entries contains {"path": ["agents", id], "value": agent, "types": config.agent_types, "required": required} if {
	some id, agent in data.config.agents
	is_string(id)
	required := {"callers", "clearance", "tools"}
}

_entries contains {"path": path, "value": grant, "types": config.grant_types, "required": required} if {
	some id, agent in data.config.agents
	some tool, grant in agent.tools
	is_string(id)
	is_string(tool)
	path := ["agents", id, "tools", tool]
	required := {"namespaces" | startswith(tool, "memory.")}
}

_fields contains {"path": path, "key": key, "value": value, "types": entry.types} if {
	some entry in _entries
	is_object(entry.value)
	some key, value in entry.value
	path := array.concat(entry.path, [key])
}

_problems contains [[], "is missing"] if not data.config

_problems contains [entry.path, "must be a mapping, even if only {}"] if {
	some entry in _entries
	not is_object(entry.value)
}

_problems contains [array.concat(entry.path, [key]), "is missing"] if {
	some entry in _entries
	is_object(entry.value)
	some key in (entry.required - object.keys(entry.value))
}

_problems contains [field.path, problem] if {
	some field in _fields
	not field.types[field.key]
	problem := sprintf("is not a known key; use one of: %s", [text.list(object.keys(field.types))])
}

_problems contains [field.path, problem] if {
	some field in _fields
	expected := field.types[field.key]
	type_name(field.value) != expected
	problem := sprintf("is %s, and must be %s", [text.show(field.value), _type_names[expected]])
}

_problems contains [field.path, problem] if {
	some field in _fields
	field.types[field.key] == "array"
	[pattern, description] := object.get(_list_entries, field.key, [`^[^\s,]([^,]*[^\s,])?$`, "one name, as text"])
	some item in field.value
	not _matches(pattern, item)
	problem := sprintf("holds %s, which must be %s", [text.show(item), description])
}

_problems contains [field.path, problem] if {
	is_object(data.config.classifications)
	some field in _fields
	field.key in {"clearance", "default_classification"}
	is_string(field.value)
	not config.rank(field.value)
	known := text.list(object.keys(data.config.classifications))
	problem := sprintf("is %s, and must be one of: %s", [text.show(field.value), known])
}

_problems contains [field.path, "is empty; add a limit or remove the key"] if {
	some field in _fields
	field.key == "limits"
	field.value == {}
}

_problems contains [path, problem] if {
	some field in _fields
	field.key in {"limits", "classifications"}
	is_object(field.value)
	some name, number in field.value
	not _is_amount(number)
	path := array.concat(field.path, [name])
	problem := sprintf("is %s, and must be a number, 0 or more, without quotes", [text.show(number)])
}

_problems contains [["classifications", name], "must be named in lower-case letters, digits and dashes"] if {
	some name, _ in data.config.classifications
	is_string(name)
	not regex.match(`^[a-z0-9_.-]+$`, name)
}

_matches(pattern, value) if {
	is_string(value)
	regex.match(pattern, value)
}

_is_amount(value) if {
	is_number(value)
	value >= 0
}
