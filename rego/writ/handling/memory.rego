package writ.handling

import data.writ.config
import data.writ.text

deny contains {"code": "data.memory_namespace", "message": message} if {
	_namespaces
	not _within(input.resource.id, _namespaces)
	message := sprintf(
		"resource.id must be a plain path, NAMESPACE/KEY, in a namespace that data.yaml lists for %s: %s.",
		[input.action.name, text.list(_namespaces)],
	)
}

deny contains {"code": "data.memory_unlabelled", "message": message} if {
	input.action.name == "memory.write"
	count(_labelled_classifications) == 0
	message := "A memory must be classified when it is written. Add classification:NAME to resource.properties.labels."
}

_namespaces := namespaces if {
	namespaces := config.grant.namespaces
} else := [] if {
	startswith(input.action.name, "memory.")
	config.grant
}

# No segment starts with a dot or holds an escape, so no store can resolve it to another namespace.
_within(id, namespaces) if {
	regex.match(`^[\w-][\w.-]*(/[\w-][\w.:@+-]*)+$`, id)
	split(id, "/")[0] in namespaces
}
