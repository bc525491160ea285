;;; Prints a diagnostic, and the report of a run started by its code action.  -*- lexical-binding: t -*-

(defun await (what find)
  (with-timeout (100 (error "No %s" what))
    (while (not (funcall find))
      (accept-process-output nil 0.1))
    (funcall find)))

(defun visit (name)
  (find-file name)
  ;; Batch mode has no command loop, which is what Eglot and Flymake wait for.
  (run-hooks 'post-command-hook)
  (await "connection" #'eglot-managed-p)
  (flymake-start))

(visit "broken.cl")
(princ (flymake-diagnostic-text (car (await "diagnostic" #'flymake-diagnostics))))

(visit "fill.cl")
(eglot-execute (eglot-current-server)
               (seq-find (lambda (action) (equal (plist-get action :title) "Run fill"))
                         (eglot-code-actions (point) (point))))
(with-current-buffer
    (await "report" (lambda () (seq-find (lambda (buffer) (string-suffix-p ".md" (buffer-name buffer))) (buffer-list))))
  (princ (buffer-string)))
