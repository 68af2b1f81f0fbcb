package database

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// jsonValue converts the values that drivers have in common.
func jsonValue(columnType string, value any) any {
	switch v := value.(type) {
	case nil, bool:
		return v
	case int64:
		return json.Number(strconv.FormatInt(v, 10))
	case float64:
		return floatValue(v)
	case time.Time:
		// SQLite lets a DATE column hold a time of day, which must not be hidden.
		if columnType == "DATE" && v.Equal(time.Date(v.Year(), v.Month(), v.Day(), 0, 0, 0, 0, v.Location())) {
			return v.Format(time.DateOnly)
		}
		return v.UTC().Format(time.RFC3339Nano)
	case []byte:
		if parsed, ok := parseJSON(columnType, string(v)); ok {
			return parsed
		}
		return `\x` + hex.EncodeToString(v)
	case string:
		if parsed, ok := parseJSON(columnType, v); ok {
			return parsed
		}
		return v
	}
	return fmt.Sprint(value)
}

func floatValue[F float32 | float64](f F) any {
	text, err := json.Marshal(f)
	if err != nil {
		return strings.NewReplacer("+Inf", "Infinity", "-Inf", "-Infinity").Replace(fmt.Sprint(f))
	}
	return json.Number(text)
}

// numberValue keeps NaN and the infinities, which JSON lacks, as text.
func numberValue(text string) any {
	if !json.Valid([]byte(text)) {
		return text
	}
	return json.Number(text)
}

func parseJSON(columnType, text string) (value any, ok bool) {
	if (columnType != "JSON" && columnType != "JSONB") || !json.Valid([]byte(text)) {
		return nil, false
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&value)
	return value, err == nil
}

// scalar reduces a variable's value to nil, a bool, a string or a json.Number.
// Lists and objects become their JSON text.
func scalar(value any) (any, error) {
	switch value.(type) {
	case nil, bool, string, json.Number:
		return value, nil
	}
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if text[0] == '[' || text[0] == '{' {
		return string(text), nil
	}
	parsed, _ := parseJSON("JSON", string(text))
	return parsed, nil
}
