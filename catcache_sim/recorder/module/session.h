/* The start and the end of a trace. */
#ifndef RECORDER_MODULE_SESSION_H
#define RECORDER_MODULE_SESSION_H

/* Records from now to the backend's end. If it cannot, it warns and stays idle. */
void record_session(void);

#endif
