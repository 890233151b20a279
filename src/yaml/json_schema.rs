//! Converts a schema to JSON Schema, for other tools.

use serde_json::{Map, Value, json};

use super::schema::{Dialect, Field, LowerBound, Mapping, Presence, Schema, Type};

impl Schema {
    /// Returns the schema as JSON Schema, draft 7. That covers the keys and types, but none of the checks that relate
    /// one value to another.
    pub fn to_json(&self) -> Value {
        let mut root = json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": self.root.name});
        self.mapping(self.root).as_object().into_iter().flatten().for_each(|(key, value)| root[key] = value.clone());
        root
    }

    fn mapping(&self, mapping: &Mapping) -> Value {
        let properties: Map<_, _> =
            mapping.fields.iter().map(|field| (field.key.to_owned(), self.field(field))).collect();
        let required: Vec<_> =
            mapping.fields.iter().filter(|field| field.presence == Presence::Required).map(|field| field.key).collect();
        json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
    }

    fn field(&self, field: &Field) -> Value {
        let mut schema = self.of(&field.ty);
        match field.presence {
            Presence::Required => {}
            Presence::Optional => schema = json!({"anyOf": [schema, {"type": "null"}]}),
            Presence::Default(value) => schema["default"] = serde_json::from_str(value).unwrap_or_default(),
        }
        schema["description"] = field.doc.into();
        schema
    }

    fn of(&self, ty: &Type) -> Value {
        let texts = json!({"type": "array", "items": {"type": "string"}});
        match *ty {
            Type::Text => json!({"type": "string"}),
            Type::NonEmptyText => json!({"type": "string", "pattern": "\\S"}),
            Type::Character => json!({"type": "string", "minLength": 1, "maxLength": 1}),
            Type::Identifier => json!({"type": "string", "pattern": "^[a-z][a-z0-9_]*$"}),
            Type::Boolean => json!({"type": "boolean"}),
            Type::Number(LowerBound::None) => json!({"type": "number"}),
            Type::Number(LowerBound::Zero) => json!({"type": "number", "minimum": 0}),
            Type::Number(LowerBound::AboveZero) => json!({"type": "number", "exclusiveMinimum": 0}),
            Type::Integer { min: i64::MIN, .. } => json!({"type": "integer"}),
            Type::Integer { min, max: i64::MAX } => json!({"type": "integer", "minimum": min}),
            Type::Integer { min, max } => json!({"type": "integer", "minimum": min, "maximum": max}),
            Type::Choice(choices) => json!({"enum": Vec::from_iter(choices.iter().map(|choice| choice.name))}),
            Type::List { item, least } => json!({"type": "array", "items": self.of(item), "minItems": least}),
            Type::Pair { item, .. } => json!({"type": "array", "items": self.of(item), "minItems": 2, "maxItems": 2}),
            Type::Record(mapping) => self.mapping(mapping),
            Type::Map { key, value } => {
                json!({"type": "object", "propertyNames": self.of(key), "additionalProperties": self.of(value)})
            }
            Type::Rows if self.dialect == Dialect::Python => texts,
            Type::Words | Type::Rows => json!({"anyOf": [{"type": "string"}, texts]}),
        }
    }
}
