package database

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

// mysqlArgument sends numbers as text, which compares rightly with either kind
// of column. Against a number, the server would read a text column as numbers.
func mysqlArgument(value any) any {
	if number, ok := value.(json.Number); ok {
		return number.String()
	}
	return value
}

// refineMySQLTypes finds booleans and MariaDB's JSON, which is LONGTEXT with a
// binary collation. Only a column's length and flags tell them. The driver keeps
// those private, and its own TINYINT(1) option would report a stored 2 as true.
func refineMySQLTypes(rows *sql.Rows, types []string) error {
	const binaryFlag = 128
	columns := field(reflect.ValueOf(rows), "rowsi", "rs", "columns")
	for i, name := range types {
		var length, flags reflect.Value
		if columns.Kind() == reflect.Slice && i < columns.Len() {
			length, flags = field(columns.Index(i), "length"), field(columns.Index(i), "flags")
		}
		switch {
		case !length.CanUint() || !flags.CanUint():
			return errors.New("this build's version of go-sql-driver/mysql does not tell the lengths of columns")
		case strings.HasSuffix(name, "TINYINT") && length.Uint() == 1:
			types[i] = "BOOLEAN"
		case name == "BIT" && length.Uint() == 1:
			types[i] = "BIT(1)"
		case strings.HasSuffix(name, "TEXT") && length.Uint() == math.MaxUint32 && flags.Uint()&binaryFlag != 0:
			types[i] = "JSON"
		}
	}
	return nil
}

// field follows a path of struct fields, and gives the zero Value if it breaks off.
func field(value reflect.Value, path ...string) reflect.Value {
	for _, name := range path {
		for value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface {
			value = value.Elem()
		}
		if value.Kind() != reflect.Struct {
			return reflect.Value{}
		}
		value = value.FieldByName(name)
	}
	return value
}

func decodeMySQL(columnType string, value any) any {
	switch v := value.(type) {
	case []byte:
		return decodeMySQLBytes(columnType, v)
	case float32:
		return floatValue(v)
	case uint64:
		return json.Number(strconv.FormatUint(v, 10))
	case int64:
		if columnType == "BOOLEAN" && (v == 0 || v == 1) {
			return v == 1
		}
	}
	return jsonValue(columnType, value)
}

func decodeMySQLBytes(columnType string, data []byte) any {
	text := string(data)
	switch columnType {
	case "DECIMAL", "UNSIGNED BIGINT":
		if number, ok := new(big.Rat).SetString(text); ok { // ZEROFILL pads the text.
			_, fraction, _ := strings.Cut(text, ".")
			return json.Number(number.FloatString(len(fraction)))
		}
	case "BIT(1)":
		return text == "\x01"
	case "BIT":
		return json.Number(fmt.Sprint(new(big.Int).SetBytes(data)))
	case "DATETIME", "TIMESTAMP":
		if moment, err := time.Parse(time.DateTime, text); err == nil { // A zero date stays text.
			return jsonValue(columnType, moment)
		}
	case "BINARY":
		if id, err := uuid.FromBytes(data); err == nil {
			return id.String()
		}
		return jsonValue(columnType, data)
	case "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB", "GEOMETRY", "VECTOR":
		return jsonValue(columnType, data)
	}
	return jsonValue(columnType, text)
}
