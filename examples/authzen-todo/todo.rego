# METADATA
# title: The AuthZEN Todo scenario
# description: |
#   A whole policy in one file, for the OpenID working group's interop scenario. It expects
#   users/data.json, which maps each subject id to {"email": ..., "roles": [...]}.
package writ

default decision := {
	"effect": "deny",
	"reasons": [{"code": "todo.not_permitted", "message": "None of the user's roles permits this."}],
}

decision := {"effect": "allow"} if permitted

user := data.users[input.subject.id]

permitted if input.action.name in {"can_read_user", "can_read_todos"}

permitted if {
	input.action.name == "can_create_todo"
	is_writer
}

permitted if {
	input.action.name in {"can_update_todo", "can_delete_todo"}
	input.resource.properties.ownerID == user.email
	is_writer
}

permitted if {
	input.action.name == "can_update_todo"
	"evil_genius" in user.roles
}

permitted if {
	input.action.name == "can_delete_todo"
	"admin" in user.roles
}

is_writer if {
	some role in user.roles
	role in {"editor", "admin", "evil_genius"}
}
