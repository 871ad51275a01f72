(** The system: a proposer, [n] replicas, and a network that the adversary runs. Slots and digests are numbers. *)
From Coq Require Import Arith Bool List.
From Tardygrada Require Import Quorum Replica.
Import ListNotations.

Inductive signer := Proposer | Replica (index : nat).

(** Any signature scheme. What the theorems need of it is among their premises: see [unforged] and [correct]. *)
Record scheme := {
  signature : Type;
  sign : signer -> nat -> nat -> signature;
  verify : signer -> nat -> nat -> signature -> bool;
}.

Definition correct (S : scheme) : Prop := forall who s d, verify S who s d (sign S who s d) = true.

Section Network.
  Context {S : scheme}.

  (** From the proposer it is a proposal; from a replica, a vote. *)
  Record message := { from : signer; slot : nat; digest : nat; seal : signature S }.

  Definition valid (m : message) : bool := verify S (from m) (slot m) (digest m) (seal m).
  Definition signed (who : signer) (s d : nat) : message := {| from := who; slot := s; digest := d; seal := sign S who s d |}.
  Definition authentic (m : message) : bool := match from m with Proposer => valid m | Replica _ => false end.

  Record world := {
    (** By replica and slot. It is on disk, and is all the state that a replica has. *)
    held : nat -> nat -> option nat;
    (** By slot and digest. It is in the proposer's memory. *)
    tally : nat -> nat -> list nat;
    proposed : list (nat * nat);
    (** All that was ever sent. Any of it may arrive at any time, any number of times, or never. *)
    sent : list message;
  }.

  Definition initial : world := {| held := fun _ _ => None; tally := fun _ _ => []; proposed := []; sent := [] |}.

  Inductive event :=
  (** Nothing stops the proposer from proposing several digests for one slot. *)
  | Propose (s d : nat)
  | ToReplica (r : nat) (m : message)
  | ToProposer (m : message)
  (** The adversary sends what it likes, in anyone's name. *)
  | Inject (m : message)
  | Restart (who : signer).

  Definition set {A} (table : nat -> nat -> A) (i j : nat) (value : A) : nat -> nat -> A :=
    fun x y => if (x =? i) && (y =? j) then value else table x y.

  Definition post (w : world) (m : message) : world :=
    {| held := held w; tally := tally w; proposed := proposed w; sent := m :: sent w |}.

  Definition step (n : nat) (w : world) (e : event) : world :=
    match e with
    | Propose s d =>
        {| held := held w; tally := tally w; proposed := (s, d) :: proposed w; sent := signed Proposer s d :: sent w |}
    | ToReplica r m =>
        match replica_step (held w r (slot m)) (digest m) (authentic m) with
        | (_, Ignored) | (None, _) => w
        | (Some d, _) =>
            {| held := set (held w) r (slot m) (Some d); tally := tally w; proposed := proposed w;
               sent := signed (Replica r) (slot m) d :: sent w |}
        end
    | ToProposer m =>
        match from m, valid m with
        | Replica r, true =>
            {| held := held w; proposed := proposed w; sent := sent w;
               tally := set (tally w) (slot m) (digest m) (tally_step n (tally w (slot m) (digest m)) r) |}
        | _, _ => w
        end
    | Inject m => post w m
    | Restart Proposer => {| held := held w; tally := fun _ _ => []; proposed := proposed w; sent := sent w |}
    | Restart (Replica _) => w
    end.

  (** A valid signature by [who] on this slot and digest exists. *)
  Definition said (w : world) (who : signer) (s d : nat) : Prop :=
    exists m, In m (sent w) /\ valid m = true /\ from m = who /\ slot m = s /\ digest m = d.

  Definition corrupt (byzantine : list nat) (who : signer) : Prop :=
    match who with Proposer => False | Replica r => In r byzantine end.

  (** The premise on signatures: one that verifies was made with a Byzantine replica's key, or repeats what its
      signer has already said. *)
  Definition unforged (byzantine : list nat) (w : world) (m : message) : Prop :=
    valid m = true -> corrupt byzantine (from m) \/ said w (from m) (slot m) (digest m).

  Definition allowed (byzantine : list nat) (w : world) (e : event) : Prop :=
    match e with
    | ToReplica _ m | ToProposer m => In m (sent w)
    | Inject m => unforged byzantine w m
    | Propose _ _ | Restart _ => True
    end.

  Inductive reachable (n : nat) (byzantine : list nat) : world -> Prop :=
  | start : reachable n byzantine initial
  | next w e : reachable n byzantine w -> allowed byzantine w e -> reachable n byzantine (step n w e).

  (** Anyone who has seen the network could put a certificate together. *)
  Definition certified (n : nat) (w : world) (s d : nat) : Prop :=
    exists voters, NoDup voters /\ quorum n <= length voters /\ forall r, In r voters -> r < n /\ said w (Replica r) s d.

  (** The proposer holds one. *)
  Definition sealed (n : nat) (w : world) (s d : nat) : Prop := reaches (quorum n) (tally w s d) = true.
End Network.

Arguments message : clear implicits.
Arguments world : clear implicits.
Arguments event : clear implicits.
