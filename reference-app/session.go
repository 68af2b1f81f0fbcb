package workbench

import (
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"golang.org/x/crypto/bcrypt"
)

const (
	sessionCookie   = "workbench_session"
	csrfHeader      = "X-CSRF-Token"
	sessionLifetime = 12 * time.Hour
	// decoyHash makes an unknown address cost as much time as a wrong password.
	decoyHash = "$2a$04$....................................................."
)

var (
	errSignedOut     = refuse(http.StatusUnauthorized, "FORBIDDEN", "Sign in first.")
	errWrongPassword = refuse(http.StatusUnauthorized, "FORBIDDEN", "The email or password is wrong.")
)

// A session is a signed-in person.
type session struct {
	userID    string
	Name      string `json:"name"`
	Role      string `json:"role"`
	CSRFToken string `json:"csrfToken"`
	ListTools bool   `json:"listTools"`
}

func (s session) readsEverything() bool { return s.Role == "observer" }

// signedIn admits only requests with a live session and, unless they are GETs, its CSRF token.
func (a *App) signedIn(next func(*http.Request, session) (any, error)) endpoint {
	return func(_ http.ResponseWriter, r *http.Request) (any, error) {
		who, err := a.authenticate(r)
		if err != nil {
			return nil, err
		}
		for _, name := range []string{"id", "commandId"} {
			if value := r.PathValue(name); value != "" && !identifier.MatchString(value) {
				return nil, errNotFound
			}
		}
		return next(r, who)
	}
}

func (a *App) authenticate(r *http.Request) (session, error) {
	who := session{ListTools: a.listTools}
	err := a.db.QueryRowContext(r.Context(),
		`select users.id, name, role, csrf_token from logins join users on users.id = user_id
		 where token_hash = $1 and expires_at > $2`, tokenHash(r), a.now().Unix(),
	).Scan(&who.userID, &who.Name, &who.Role, &who.CSRFToken)
	if errors.Is(err, sql.ErrNoRows) {
		return who, errSignedOut
	}
	if err != nil {
		return who, err
	}
	return who, a.guards.csrf(r, who)
}

// showSession answers null when nobody is signed in.
func (a *App) showSession(_ http.ResponseWriter, r *http.Request) (any, error) {
	who, err := a.authenticate(r)
	if errors.Is(err, errSignedOut) {
		return (*session)(nil), nil
	}
	return who, err
}

func (a *App) signIn(w http.ResponseWriter, r *http.Request) (any, error) {
	var input struct {
		Email    string `json:"email"`
		Password string `json:"password"`
	}
	if err := readBody(r, &input); err != nil {
		return nil, err
	}
	email := strings.ToLower(strings.TrimSpace(input.Email))
	if hasControlCharacters(email) {
		return nil, errWrongPassword
	}
	who, hash := session{CSRFToken: rand.Text(), ListTools: a.listTools}, decoyHash
	err := a.db.QueryRowContext(r.Context(), `select id, name, role, password_hash from users where email = $1`, email).
		Scan(&who.userID, &who.Name, &who.Role, &hash)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return nil, err
	}
	if bcrypt.CompareHashAndPassword([]byte(hash), []byte(input.Password)) != nil || who.userID == "" {
		return nil, errWrongPassword
	}

	if err := a.endLogins(r); err != nil {
		return nil, err
	}
	token := rand.Text()
	_, err = a.db.ExecContext(r.Context(),
		`insert into logins (token_hash, user_id, csrf_token, expires_at) values ($1, $2, $3, $4)`,
		digest(token), who.userID, who.CSRFToken, a.now().Add(sessionLifetime).Unix())
	if err != nil {
		return nil, err
	}
	setSessionCookie(w, r, token, 0)
	return who, nil
}

func (a *App) signOut(w http.ResponseWriter, r *http.Request) (any, error) {
	if _, err := a.authenticate(r); err != nil {
		return nil, err
	}
	if err := a.endLogins(r); err != nil {
		return nil, err
	}
	setSessionCookie(w, r, "", -1)
	return struct{}{}, nil
}

// endLogins removes the request's own login, and any that have expired.
func (a *App) endLogins(r *http.Request) error {
	_, err := a.db.ExecContext(r.Context(),
		`delete from logins where token_hash = $1 or expires_at <= $2`, tokenHash(r), a.now().Unix())
	return err
}

func setSessionCookie(w http.ResponseWriter, r *http.Request, token string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: token, Path: "/", MaxAge: maxAge,
		HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode,
	})
}

// tokenHash is all that is stored of a cookie, so a copy of the table signs nobody in.
func tokenHash(r *http.Request) string {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return digest(cookie.Value)
}

func digest(text string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
}
