name: Algo ha fallado / Something went wrong
description: Una mano mal seguida o mal pagada. A hand that was followed or paid wrongly.
body:
  - type: markdown
    attributes:
      value: |
        Esto lo puede leer cualquiera, y el archivo lleva los nombres de la mesa.

        Anybody can read this, and the file holds your table's names.
  - type: textarea
    id: what
    attributes:
      label: ¿Qué pasó, y qué dijo Julepe? / What happened, and what did Julepe say?
    validations:
      required: true
  - type: textarea
    id: file
    attributes:
      label: El archivo / The file
      description: >-
        Arrástralo aquí. Sale de «Historial → Algo ha fallado en esta mano».
        Drag it here. It comes from "History → Something went wrong in this hand".
  - type: input
    id: camera
    attributes:
      label: La cámara, y dónde estaba / The camera, and where it stood
  - type: input
    id: version
    attributes:
      label: Versión / Version
      description: Está en «Más». It is under "More".
