/*
 * `record` gets the recorder into a session by setting session_preload_libraries, which hides what
 * the session's client, role and database have there. Only the backend knows which those are, so it
 * is the recorder that loads their libraries.
 */
#ifndef RECORDER_MODULE_LIBRARIES_H
#define RECORDER_MODULE_LIBRARIES_H

/*
 * Loads what the session would have loaded. `servers_own` is the list that holds if its client,
 * role and database have none. A library that is missing ends the login, as it would have.
 */
void load_hidden_libraries(const char *servers_own);

#endif
